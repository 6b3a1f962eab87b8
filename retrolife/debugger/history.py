"""The latest steps of a program, within a bound on memory."""

from retrolife.debugger.inspector import Step

MOST_STEPS = 60_000
MOST_BYTES = 64 << 20
_SHARE_DROPPED = 6  # a sixth at a time


class History:
    """Steps are numbered from 1, and keep their numbers when earlier ones are dropped."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.first = 1
        self._dropped_callers: list[Step] = []  # the last dropped step at each depth

    @property
    def last(self) -> int:
        return self.first + len(self.steps) - 1

    def __getitem__(self, number: int) -> Step:
        return self.steps[number - self.first]

    def after(self, number: int) -> list[Step]:
        return self.steps[number + 1 - self.first :]

    def add(self, step: Step) -> None:
        steps = self.steps
        steps.append(step)
        while len(steps) > MOST_STEPS or step.spent - steps[0].spent > MOST_BYTES:
            count = max(1, len(steps) // _SHARE_DROPPED)
            for dropped in steps[:count]:
                self._dropped_callers[dropped.depth :] = [dropped]
            del steps[:count]
            self.first += count

    def end_at(self, number: int) -> None:
        del self.steps[number + 1 - self.first :]

    def before_in_call(self, number: int) -> int | None:
        """The step before this one in its own call."""
        earlier = self.back_over(number)
        return earlier if earlier and self[earlier].call == self[number].call else None

    def back_over(self, number: int) -> int | None:
        """The step before this one, leaving out those of the calls that were made between them."""
        depth = self[number].depth
        return next((at for at in range(number - 1, self.first - 1, -1) if self[at].depth <= depth), None)

    def calls(self, number: int) -> list[tuple[Step, int | None]]:
        """The step, and then that at which each caller stands, with their numbers if they are kept."""
        found: list[tuple[Step, int | None]] = [(self[number], number)]
        for at in range(number - 1, self.first - 1, -1):
            if self[at].depth < found[-1][0].depth:
                found.append((self[at], at))
        return found + [(step, None) for step in self._dropped_callers[: found[-1][0].depth][::-1]]
