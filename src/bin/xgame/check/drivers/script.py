"""A script stops where it wants input. Could the rest of it have changed its answers?"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dis import Instruction, get_instructions
from traceback import walk_tb
from types import CodeType


def changed_by_the_rest(
    script: CodeType, defined: dict[str, object], stop: BaseException
) -> list[str]:
    """The globals that the class uses, and that the part that did not run may set or fill."""
    bodies = {it.co_name: it for it in script.co_consts if isinstance(it, CodeType)}
    classes = [it.__name__ for it in getattr(defined["TheXGame"], "__mro__", [])]
    own = [step for it in classes if it in bodies for step in get_instructions(bodies[it])]
    used = {it.argval for it, _ in uses_of_globals(own, bodies) if "LOAD" in it.opname}

    rest: list[Instruction] = []
    for frame, _ in walk_tb(stop.__traceback__):
        if frame.f_globals is defined:
            steps = get_instructions(frame.f_code)
            rest += [it for it in steps if it.offset > frame.f_lasti]

    changed = set()
    others = {name: body for name, body in bodies.items() if name not in classes}
    for step, following in uses_of_globals(rest, others):
        name, value = step.argval, defined.get(step.argval)
        member = following.argval if following.opname.endswith(("_ATTR", "_METHOD")) else ""
        is_table = not isinstance(value, Hashable) or type(value).__name__ in others
        if name not in used and name not in classes:
            continue
        if "LOAD" not in step.opname or is_table:
            changed.add(name)
        elif following.opname == "STORE_ATTR" or (name in classes and member not in ("", "firstMove")):
            changed.add(f"{name}.{member}")
    return sorted(changed)


def uses_of_globals(
    steps: list[Instruction], bodies: dict[str, CodeType]
) -> Iterator[tuple[Instruction, Instruction]]:
    """Each such step, here or in a function that these name, with the step that follows it."""
    unseen = dict(bodies)
    for at, step in enumerate(steps):
        if isinstance(step.argval, CodeType):
            steps += get_instructions(step.argval)
        elif step.opname.endswith(("_GLOBAL", "_NAME")) and "IMPORT" not in step.opname:
            if step.argval in unseen:
                steps += get_instructions(unseen.pop(step.argval))
            yield step, steps[at + 1]
