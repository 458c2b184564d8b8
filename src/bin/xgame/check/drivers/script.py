"""A script stops where it wants input. Could the rest of it have changed its answers?"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dis import Instruction, get_instructions
from types import CodeType


def changed_by_the_rest(
    script: CodeType, defined: dict[str, object], stop: BaseException, copy: str
) -> list[str]:
    """The globals that the class uses, and that the part that did not run may set or fill."""
    bodies = {it.co_name: it for it in script.co_consts if isinstance(it, CodeType)}
    classes = {it.__name__ for it in getattr(defined["TheXGame"], "__mro__", [])}
    own = [
        it
        for name in classes & set(bodies)
        for it in get_instructions(bodies.pop(name))
    ]
    used = {it.argval for it, _ in uses_of_globals(own, bodies) if "LOAD" in it.opname}
    mentioned = {it.argval for it in own if isinstance(it.argval, str)}

    def is_helpers(value: object) -> bool:
        """Whether it is a module of the pupil's own, or a function from one."""
        home = getattr(value, "__globals__", getattr(value, "__dict__", {}))
        return home is not defined and str(home.get("__file__")).startswith(copy)

    rest, trace = [], stop.__traceback__
    while trace:
        if trace.tb_frame.f_globals is defined:
            steps = get_instructions(trace.tb_frame.f_code)
            rest += [it for it in steps if it.offset > trace.tb_lasti]
        trace = trace.tb_next

    changed = set()
    # What the class calls anyway, the rest may call too.
    others = {name: body for name, body in bodies.items() if name not in used}
    for step, after in uses_of_globals(rest, others):
        name, value = step.argval, defined.get(step.argval)
        is_table = not isinstance(value, Hashable) or type(value).__name__ in bodies
        is_member = after.opname.endswith(("_ATTR", "_METHOD"))
        is_call = after.argval == "firstMove" and "LOAD" in after.opname
        if name in used | classes and ("LOAD" not in step.opname or is_table):
            changed.add(name)
        elif name in classes and is_member and not is_call:
            changed.add(f"{name}.{after.argval}")
        elif (
            is_helpers(value) and (after.argval if is_member else name) not in mentioned
        ):
            changed.add(f"{name}.{after.argval}" if is_member else name)
    return sorted(changed)


def uses_of_globals(
    steps: list[Instruction], bodies: dict[str, CodeType]
) -> Iterator[tuple[Instruction, Instruction]]:
    """Each such step, here or in a function that these name, with the step that follows it.
    `steps` gains the steps of those functions."""
    unseen = dict(bodies)
    for at, step in enumerate(steps):
        if isinstance(step.argval, CodeType):
            steps += get_instructions(step.argval)
        elif step.opname.endswith(("_GLOBAL", "_NAME")) and "IMPORT" not in step.opname:
            if step.argval in unseen:
                steps += get_instructions(unseen.pop(step.argval))
            yield step, steps[at + 1]
