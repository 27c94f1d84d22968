"""The views of a tab, and the room that they share."""

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget


class Shareable:
    """A view of a tab that has a Share button."""

    def main(self) -> QWidget:
        """What Share hands out."""
        raise NotImplementedError

    def others(self) -> dict[str, QWidget]:
        """What else Share offers, by its title in the menu."""
        return {}


class ViewStack(QStackedWidget):
    """Takes the room that is left. Wrapping labels would otherwise have it claim each table's full height."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)

    def hasHeightForWidth(self) -> bool:
        return False
