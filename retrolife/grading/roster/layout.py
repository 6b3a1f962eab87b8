"""Where the pupils lie in a tree: which folders wrap them, which are one pupil's, and what is in doubt."""

import os
from dataclasses import dataclass, field, replace
from itertools import pairwise

from retrolife.grading.roster.class_list import ClassList
from retrolife.grading.roster.files import File
from retrolife.grading.roster.names import CLASS_NAME, is_nobodys, is_person, listed, person_in, says
from retrolife.grading.roster.parts import Holds, Part, by_count, is_hand_in, is_note, part_of
from retrolife.grading.roster.tree import Folder
from retrolife.language import Text


@dataclass
class Layout:
    class_list: ClassList
    parts: list[Part] = field(default_factory=list)
    left_out: list[File] = field(default_factory=list)  # the teacher's own
    _repeats: set[str] = field(default_factory=set)  # those of the zips that hold several pupils

    def add(self, top: Folder) -> None:
        """Find the parts in a folder or zip: a class, perhaps in wrappers, or one pupil's work."""
        whole = part_of(top.name, top)
        if all(part.is_loose and is_note(part) for part in whole.parts):
            self.left_out += top.files
            self.parts.append(replace(whole, tree=Folder(top.name)))
            return
        chain = self._chain(whole)
        holds, owner = self._holds(chain[-1]), self._owner(chain)
        if holds == Holds.CANNOT_TELL and not owner and len(self.class_list.pupils) == 1:
            self.parts.append(replace(whole, title=next(iter(self.class_list.pupils))))
        elif holds == Holds.ONE or (owner and self._owns_all(owner, whole, holds)):
            owner = owner or whole
            if len(rivals := _rivals(owner, chain, holds)) > 1:
                owner.doubts.append(_one_or_many(rivals))
            if owner is whole:
                self.parts.append(whole)
            else:
                self._add_class(chain[: chain.index(owner)], owner=owner)
        else:
            self._add_class(chain, is_in_doubt=holds == Holds.CANNOT_TELL)

    def _add_class(self, chain: list[Part], *, owner: Part | None = None, is_in_doubt: bool = False) -> None:
        """The last of the chain holds the pupils. Whatever lies beside the wrappers is the teacher's."""
        papers = [part for wrapper, inner in pairwise(chain) for part in wrapper.parts if part is not inner]
        self.left_out += [file for part in papers for file in part.tree.all_files()]
        self._repeats.update(*(part.tree.repeats for part in chain))
        parts = chain[-1].parts
        nameless = [part for part in parts if part.is_loose and part.has("source") and is_nobodys(part.title)]
        doubted = [part for part in parts if part.has_work and not part.is_marks] if is_in_doubt else nameless
        if len({part.title for part in doubted}) > 1:
            doubt = _one_or_many(doubted)
            for part in doubted:
                part.doubts.append(doubt)
        for part in parts:
            if part is not owner and self._is_group(part):
                self.add(part.tree)
            elif _is_the_teachers(part) and not self._is_known(part):
                self.left_out += part.tree.files
            else:
                self._add_pupil(part)

    def _add_pupil(self, part: Part) -> None:
        """With a doubt if it may hold several pupils after all, or the zip has its name twice."""
        self.parts.append(part)
        bottom = self._chain(part)[-1]
        least = Holds.NAMED_FILES
        if part.is_named and (is_person(part.title) or not _looks_like_a_class(bottom)):
            least = Holds.PEOPLE
        if not (self._is_known(part) or part.is_marks or part.doubts) and self._holds(bottom) >= least:
            part.doubts.append(_one_or_many([each for each in bottom.parts if each.is_named]))
        if repeats := self._repeats & {part.place, *(file.name for file in part.tree.all_files())}:
            part.doubts.append(says("repeated", names=listed(map(os.path.basename, sorted(repeats)))))

    def _is_known(self, part: Part) -> bool:
        """Whether a school's site or the class list says that it is a pupil's."""
        return bool(part.sender or self.class_list.matches(part.title))

    def _is_group(self, part: Part) -> bool:
        """Whether a folder beside others holds pupils, as `8А` and `late` do."""
        if part.is_loose or part.is_marks or self._is_known(part):
            return False
        chain = self._chain(part)
        if any(map(self._is_known, chain + chain[-1].parts)):
            return not is_person(part.title)
        if part.is_named:
            return False
        is_plain = bool(CLASS_NAME.search(part.title)) or any(is_person(each.title) for each in chain)
        return is_plain or self._holds(chain[-1]) >= Holds.NAMED_FOLDERS

    def _chain(self, part: Part) -> list[Part]:
        """The part, then the one thing in it that is no mere paper, and so on down."""
        inner = [
            each
            for each in part.parts
            if each.has_work or self._is_known(each) or (each.is_named and not each.is_loose)
        ]
        if len(inner) != 1 or inner[0].is_marks or part.tree.is_hand_in:
            return [part]
        return [part, *self._chain(inner[0])]

    def _owner(self, chain: list[Part]) -> Part | None:
        """The part of a chain whose title is likeliest to be a pupil's name."""
        inside = [inner for outer, inner in pairwise(chain) if inner.is_named and inner.title != outer.title]
        candidates = [
            *filter(self._is_known, chain),
            *(part for part in [*inside, chain[0]] if is_person(part.title)),
            *inside,
        ]
        return next(iter(candidates), None)

    def _holds(self, folder: Part) -> Holds:
        if is_hand_in(folder):
            return Holds.ONE
        known = [part for part in folder.parts if self._is_known(part)]
        people = {person_in(part.title) for part in folder.parts if not self._is_known(part)} - {""}
        own = self.class_list.matches(folder.title)
        has_others = any(part.sender or self.class_list.matches(part.title) != own for part in known)
        return Holds.PEOPLE if len(people) > 1 or has_others else by_count(folder.parts)

    def _owns_all(self, owner: Part, whole: Part, holds: Holds) -> bool:
        """Whether several files or folders go in one row, under the name that stands over them."""
        if self._is_known(owner) or (owner is not whole and is_person(owner.title)):
            return holds < Holds.PEOPLE
        if owner is whole:  # the teacher may have named a class so
            return holds == Holds.NAMED_FILES and not whole.has("source")
        only_wraps = whole.tree.is_zip and owner in whole.parts and not owner.tree.is_zip
        return holds <= Holds.NAMED_FILES and not only_wraps


def _rivals(owner: Part, chain: list[Part], holds: Holds) -> list[Part]:
    """In what is taken for one pupil's work, the parts that may be other pupils' after all."""
    parts = chain[-1].parts
    if (owner.sender and owner is not chain[0]) or is_hand_in(chain[-1]):
        return []
    if holds == Holds.NAMED_FOLDERS or (holds == Holds.NAMED_FILES and not is_person(owner.title)):
        return [part for part in parts if part.is_named and part.has_work]
    if owner is chain[0]:
        return [part for part in parts if part.is_loose and part.has("run") and not is_nobodys(part.title)]
    return []


def _looks_like_a_class(folder: Part) -> bool:
    """Whether it has work under more names than one pupil would use: two folders', or four files'."""
    named = [part for part in folder.parts if part.is_named and part.has_work]
    return sum(not part.is_loose for part in named) > 1 or len({part.title for part in named}) > 3


def _is_the_teachers(part: Part) -> bool:
    return part.is_loose and (is_note(part) or (not part.has_work and is_nobodys(part.title)))


def _one_or_many(parts: list[Part]) -> Text:
    return says("one_or_many", names=listed(os.path.basename(part.place) for part in parts))
