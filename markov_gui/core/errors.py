"""The one kind of error that is meant for the user's eyes."""


class UserError(ValueError):
    """Something the user can put right. The message is one plain sentence that names the cause."""
