"""The chain as states and arrows, to click through."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from markov_gui.core.textbook.kgrams import fraction
from markov_gui.core.textbook.walk import Graph, Walk
from markov_gui.ui import theme
from markov_gui.ui.handouts import Drawing
from markov_gui.ui.handouts.drawing import print_font
from markov_gui.ui.tabs.table.neighbourhood import neighbourhood_scene
from markov_gui.ui.tabs.table.ring import ring_scene
from markov_gui.ui.tabs.table.scene import Arrow, Lettering, Node, Scene
from markov_gui.ui.widgets.canvas import Canvas

_PRINTED = QRectF(0, 0, 760, 400)
_ROOMY = 16
"""Lines of type. In a taller diagram than this the type grows, for the back of the room."""
_SHRINKING = (1, 0.85, 0.7)
_Key = Qt.Key


class Diagram(Canvas[Node | Arrow]):
    """The arrow keys choose an arrow, and Enter takes it. Space draws one, and Backspace goes back."""

    followed = Signal(object)
    """The symbols to take."""
    jumped = Signal(object)
    """A `State` to start from."""
    stepped = Signal()
    retreated = Signal()

    def __init__(self) -> None:
        super().__init__("Diagram of the chain")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.walk: Walk | None = None
        self.scene: Scene | None = None
        self.marked: Node | Arrow | None = None
        self.details = ""
        """Names the texts and the order in a handout."""
        self._graph: Graph | None = None
        self._ring: Scene | None = None

    def show_walk(self, walk: Walk | None, graph: Graph | None) -> None:
        self.walk = walk
        if graph is not self._graph:
            self._graph = graph
            self._lay_out_ring()
        self._follow_walk()

    def choices(self) -> list[Arrow]:
        """The arrows that leave the walk's state, likeliest first."""
        arrows = [a for a in self.scene.arrows if a.route and len(a.route) == 1] if self.scene else []
        return sorted(arrows, key=lambda arrow: (-arrow.transition.count, arrow.transition.symbol))

    def handout(self) -> Drawing:
        if not (walk := self.walk):
            return Drawing("The chain", 0, 0, lambda _: None)
        lettering = Lettering(walk.kgrams, print_font("reading"), print_font("body"))
        ring = self._whole(lettering, _PRINTED)
        scene = _routed(ring, walk) if ring else neighbourhood_scene(walk, lettering, _PRINTED)
        title = "The chain" if ring else f"The chain around “{lettering.state(walk.state)[0]}”"
        here, taken = _trace(scene, walk) if walk.trajectory or not ring else (None, None)
        return Drawing(
            title,
            _PRINTED.width(),
            _PRINTED.height(),
            partial(scene.paint, here, taken, None, False),
            self.details,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.scene and self.walk:
            marked = self.marked.box if self.marked and (self.hasFocus() or self.underMouse()) else None
            with QPainter(self) as painter:
                self.scene.paint(*_trace(self.scene, self.walk), marked, None, painter)

    def lay_out(self) -> None:
        self._lay_out_ring()
        self._follow_walk()

    def leaveEvent(self, event: QEvent) -> None:
        self.mark(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, choices = event.key(), self.choices()
        if key == _Key.Key_Backspace:
            self.retreated.emit()
        elif key == _Key.Key_Space:
            self.stepped.emit()
        elif choices and key in (_Key.Key_Return, _Key.Key_Enter):
            self.choose(self.marked or choices[0])
        elif choices and key in (_Key.Key_Down, _Key.Key_Right, _Key.Key_Up, _Key.Key_Left):
            onward = key in (_Key.Key_Down, _Key.Key_Right)
            place = next((n for n, arrow in enumerate(choices) if arrow is self.marked), -onward)
            self.mark(choices[(place + (1 if onward else -1)) % len(choices)])
        else:
            super().keyPressEvent(event)

    def choose(self, part: Node | Arrow) -> None:
        if part.route:
            self.followed.emit(part.route)
        elif isinstance(part, Node) and self.scene and self.scene.whole:
            self.jumped.emit(part.state)
        else:
            self.retreated.emit()

    def part_at(self, point: QPointF) -> Node | Arrow | None:
        if not self.scene:
            return None
        parts: list[Node | Arrow] = [node for node in self.scene.nodes if node.route != ()]
        parts += [arrow for arrow in self.scene.arrows if arrow.route]
        return next((part for part in parts if part.box.contains(point)), None)

    def mark(self, part: Node | Arrow | None) -> None:
        self.marked, said = part, ""
        if self.walk:
            units = self.walk.kgrams.units
            said = f"At “{units.shown(units.spell(self.walk.state)[-100:])}”"
            if isinstance(part, Arrow):
                step = part.transition
                unit = units.shown(units.spell([step.symbol])[:100])
                said += f". “{unit}” has probability {fraction(step.count, step.total)}"
        self.setAccessibleDescription(said)
        self.update()

    def _lettering(self, walk: Walk) -> Lettering:
        font = theme.font("prose")
        room = min(self.height(), self.width() / 2) / (_ROOMY * self.fontMetrics().height())
        scale = 1.08 * min(1.4, max(1, room))
        return Lettering(walk.kgrams, theme.scaled(font, scale), theme.scaled(theme.font("small"), scale))

    def _whole(self, lettering: Lettering, area: QRectF) -> Scene | None:
        """In smaller type if need be."""
        for scale in _SHRINKING if self._graph else ():
            smaller = Lettering(
                lettering.kgrams, theme.scaled(lettering.font, scale), theme.scaled(lettering.small, scale)
            )
            if self._graph and (scene := ring_scene(self._graph, smaller, area)):
                return scene
        return None

    def _lay_out_ring(self) -> None:
        self._ring = self._whole(self._lettering(self.walk), QRectF(self.rect())) if self.walk else None

    def _follow_walk(self) -> None:
        if not self.walk:
            self.scene = None
        elif self._ring:
            self.scene = _routed(self._ring, self.walk)
        else:
            self.scene = neighbourhood_scene(self.walk, self._lettering(self.walk), QRectF(self.rect()))
        self.mark(None)


def _routed(ring: Scene, walk: Walk) -> Scene:
    """The whole chain, with the ways on from the walk's state."""
    leaving = [arrow.transition for arrow in ring.arrows if arrow.transition.source == walk.state]
    routes = {walk.state: (), **{step.target: (step.symbol,) for step in leaving if step.source}}
    return replace(
        ring,
        nodes=[replace(node, route=routes.get(node.state)) for node in ring.nodes],
        arrows=[
            replace(a, route=(a.transition.symbol,)) if a.transition in leaving else a for a in ring.arrows
        ],
    )


def _trace(scene: Scene, walk: Walk) -> tuple[Node, Arrow | None]:
    """Where the walk is, and the arrow by which it came."""
    came = (arrow for arrow in scene.arrows if [arrow.transition] == walk.trajectory[-1:])
    return (
        next(node for node in scene.nodes if node.state == walk.state),
        next((arrow for arrow in came if scene.whole or arrow.route == ()), None),
    )
