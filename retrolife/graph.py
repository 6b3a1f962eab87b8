"""Turbo Pascal's Graph unit, for Python programs.

    from retrolife.crt import *
    from retrolife.graph import *

    init_graph()
    set_color(YELLOW)
    circle(320, 240, 100)
    read_key()

The screen has 640x480 pixels, with (0, 0) at the top left. Where Pascal would only set GraphResult, a call
raises ValueError.
"""

from retrolife.own_imports import own_imports as _own_imports

with _own_imports:
    import functools as _functools
    import inspect as _inspect
    import typing as _typing
    from collections.abc import Callable as _Callable
    from operator import index as _index
    from typing import Any as _Any

    from retrolife.dos import calls as _calls
    from retrolife.dos import cp866 as _cp866
    from retrolife.dos.bgi import Bgi as _Bgi
    from retrolife.dos.bgi.constants import *  # noqa: F403
    from retrolife.language import Text as _Text
    from retrolife.language import environment_language as _language

_Parameters = _typing.ParamSpec("_Parameters")
_Result = _typing.TypeVar("_Result")

_LARGEST = 2**31
_NEEDS = _Text("{call} needs {what}, not {value}", "функции {call} {what}, а не {value}")
_WHOLE = _Text("a whole number as {name}", "для {name} нужно целое число")
_ROUND = _Text("; use round(...), or // to divide", "; округлите: round(...), или делите нацело: //")
_SMALLER = _Text("a smaller number as {name}", "для {name} нужно число поменьше")
_COLOUR = _Text("a colour such as YELLOW, without quotes", "нужен цвет, например YELLOW без кавычек")
_POINTS = _Text(
    "a list of points such as [(0, 0), (50, 20)]", "нужен список точек, например [(0, 0), (50, 20)]"
)
_PATTERN = _Text("a list of 8 numbers from 0 to 255", "нужен список из 8 чисел от 0 до 255")
_IMAGE = _Text("an image from get_image", "нужна картинка от get_image")
_PALETTE = _Text(
    "a size and a list of colours, as get_palette gives", "нужны размер и список цветов, как у get_palette"
)
_CALLED_SO = _Text("{call} is called so: {call}({names})", "функция {call} вызывается так: {call}({names})")
_TOO_EARLY = _Text("call init_graph() before {call}", "перед {call} нужно вызвать init_graph()")
_OUT_OF_RANGE = _Text("{call}({values}): a value is out of range", "{call}({values}): недопустимое значение")


class _Unit(_Bgi):
    largest_image = 1 << 20  # more than any screen


_unit_of = _functools.lru_cache(maxsize=8)(_Unit)  # one for each machine, of which tests run several


def _unit() -> _Bgi:
    perform = _calls.current()
    if perform is None:
        with _own_imports:
            from retrolife.backends.terminal.standalone import open_machine

            perform = open_machine()
    return _unit_of(perform)


def _wrong(call: str, what: _Text, value: object, advice: _Text | str = "") -> TypeError:
    shown = repr(round(value, 6) if isinstance(value, float) else value)
    shown = shown if len(shown) <= 40 else f"{shown[:40]}..."
    return TypeError((_NEEDS.format(call=call, what=what, value=shown) + advice)(_language()))


def _whole(call: str, name: str, value: _Any) -> int:
    try:
        number = _index(value)
    except TypeError:
        if isinstance(value, float):
            raise _wrong(call, _WHOLE.format(name=name), value, _ROUND) from None
        raise _wrong(
            call, _COLOUR if name in ("color", "border") else _WHOLE.format(name=name), value
        ) from None
    if abs(number) > _LARGEST:
        raise _wrong(call, _SMALLER.format(name=name), value)
    return number


def _points(call: str, _: str, value: _Any) -> list[tuple[int, int]]:
    try:
        pairs = [(x, y) for x, y in value]
    except (TypeError, ValueError):
        raise _wrong(call, _POINTS, value) from None
    return [(_whole(call, "x", x), _whole(call, "y", y)) for x, y in pairs]


def _pattern(call: str, _: str, value: _Any) -> bytes:
    try:
        if len(value) == 8:
            return bytes(value)
    except (TypeError, ValueError):
        pass
    raise _wrong(call, _PATTERN, value)


def _image(call: str, _: str, value: object) -> bytes:
    if not isinstance(value, bytes | bytearray):
        raise _wrong(call, _IMAGE, value)
    return bytes(value)


def _palette(call: str, _: str, value: _Any) -> tuple[int, list[int]]:
    try:
        size, colours = value
        return _index(size), [_index(colour) for colour in colours]
    except (TypeError, ValueError):
        raise _wrong(call, _PALETTE, value) from None


def _text(_call: str, _name: str, value: object) -> bytes:
    return _cp866.encode(str(value))


def _converter(parameter: _inspect.Parameter) -> _Callable[[str, str, _Any], object]:
    """What makes a program's value into the unit's, or says what is wrong with it."""
    if parameter.annotation in (int, bool):
        return _whole
    others = {"points": _points, "pattern": _pattern, "image": _image, "palette": _palette}
    return others.get(parameter.name, _text)


def _routine(
    method: _Callable[_typing.Concatenate[_Bgi, _Parameters], _Result], needs_graphics: bool = True
) -> _Callable[_Parameters, _Result]:
    """The unit's method, as a function that checks its arguments."""
    call, parameters = method.__name__, list(_inspect.signature(method).parameters.values())[1:]
    signature = _inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    converters = [(each.name, _converter(each)) for each in parameters]

    def routine(*given: _Any, **named: _Any) -> _Result:
        if named or len(given) != len(parameters):
            try:
                bound = signature.bind(*given, **named)
            except TypeError:
                names = ", ".join(signature.parameters)
                raise TypeError(_CALLED_SO.format(call=call, names=names)(_language())) from None
            bound.apply_defaults()
            given = bound.args
        values = [
            convert(call, name, value) for (name, convert), value in zip(converters, given, strict=True)
        ]
        unit = _unit()
        if needs_graphics and not unit.is_open:
            raise ValueError(_TOO_EARLY.format(call=call)(_language()))
        result: _Result = getattr(unit, call)(*values)
        if unit.graph_result():
            numbers = ", ".join(repr(value) for value in given if value != b"")  # but for an absent path
            raise ValueError(_OUT_OF_RANGE.format(call=call, values=numbers)(_language()))
        return result

    vars(routine)["__signature__"] = signature  # for help()
    routine.__name__ = routine.__qualname__ = call
    routine.__doc__ = method.__doc__
    return routine


# Modes
detect_graph = _routine(_Bgi.detect_graph, needs_graphics=False)
init_graph: _Callable[..., tuple[int, int]] = _routine(_Bgi.init_graph, needs_graphics=False)
close_graph = _routine(_Bgi.close_graph, needs_graphics=False)
graph_result = _routine(_Bgi.graph_result, needs_graphics=False)
get_mode_range = _routine(_Bgi.get_mode_range, needs_graphics=False)
restore_crt_mode = _routine(_Bgi.restore_crt_mode)
set_graph_mode = _routine(_Bgi.set_graph_mode)
get_graph_mode = _routine(_Bgi.get_graph_mode)
get_max_mode = _routine(_Bgi.get_max_mode)
graph_defaults = _routine(_Bgi.graph_defaults)
get_max_x = _routine(_Bgi.get_max_x)
get_max_y = _routine(_Bgi.get_max_y)
get_aspect_ratio = _routine(_Bgi.get_aspect_ratio)
set_aspect_ratio = _routine(_Bgi.set_aspect_ratio)

# Pages and the viewport
set_active_page = _routine(_Bgi.set_active_page)
set_visual_page = _routine(_Bgi.set_visual_page)
set_view_port = _routine(_Bgi.set_view_port)
get_view_settings = _routine(_Bgi.get_view_settings)
clear_device = _routine(_Bgi.clear_device)
clear_view_port = _routine(_Bgi.clear_view_port)

# Colours
set_color = _routine(_Bgi.set_color)
get_color = _routine(_Bgi.get_color)
set_bk_color = _routine(_Bgi.set_bk_color)
get_bk_color = _routine(_Bgi.get_bk_color)
get_max_color = _routine(_Bgi.get_max_color)
set_palette = _routine(_Bgi.set_palette)
set_all_palette = _routine(_Bgi.set_all_palette)
set_rgb_palette = _routine(_Bgi.set_rgb_palette)
get_palette = _routine(_Bgi.get_palette)
get_default_palette = _routine(_Bgi.get_default_palette)
get_palette_size = _routine(_Bgi.get_palette_size)

# Lines
put_pixel = _routine(_Bgi.put_pixel)
get_pixel = _routine(_Bgi.get_pixel)
move_to = _routine(_Bgi.move_to)
move_rel = _routine(_Bgi.move_rel)
get_x = _routine(_Bgi.get_x)
get_y = _routine(_Bgi.get_y)
line = _routine(_Bgi.line)
line_to = _routine(_Bgi.line_to)
line_rel = _routine(_Bgi.line_rel)
rectangle = _routine(_Bgi.rectangle)
draw_poly = _routine(_Bgi.draw_poly)
circle = _routine(_Bgi.circle)
arc = _routine(_Bgi.arc)
ellipse = _routine(_Bgi.ellipse)
get_arc_coords = _routine(_Bgi.get_arc_coords)
set_line_style = _routine(_Bgi.set_line_style)
get_line_settings = _routine(_Bgi.get_line_settings)
set_write_mode = _routine(_Bgi.set_write_mode)

# Fills
bar = _routine(_Bgi.bar)
bar3d = _routine(_Bgi.bar3d)
fill_poly = _routine(_Bgi.fill_poly)
fill_ellipse = _routine(_Bgi.fill_ellipse)
pie_slice = _routine(_Bgi.pie_slice)
sector = _routine(_Bgi.sector)
flood_fill = _routine(_Bgi.flood_fill)
set_fill_style = _routine(_Bgi.set_fill_style)
get_fill_settings = _routine(_Bgi.get_fill_settings)
set_fill_pattern = _routine(_Bgi.set_fill_pattern)
get_fill_pattern = _routine(_Bgi.get_fill_pattern)

# Images
image_size = _routine(_Bgi.image_size)
get_image = _routine(_Bgi.get_image)
put_image = _routine(_Bgi.put_image)

# Text
set_text_style = _routine(_Bgi.set_text_style)
set_text_justify = _routine(_Bgi.set_text_justify)
set_user_char_size = _routine(_Bgi.set_user_char_size)
get_text_settings = _routine(_Bgi.get_text_settings)
out_text: _Callable[[object], None] = _routine(_Bgi.out_text)  # type: ignore[arg-type]
out_text_xy: _Callable[[int, int, object], None] = _routine(_Bgi.out_text_xy)  # type: ignore[arg-type]
text_width: _Callable[[object], int] = _routine(_Bgi.text_width)  # type: ignore[arg-type]
text_height: _Callable[[object], int] = _routine(_Bgi.text_height)  # type: ignore[arg-type]


def get_driver_name() -> str:
    return _unit().get_driver_name().decode()


def get_mode_name(mode: int) -> str:
    return _unit().get_mode_name(_whole("get_mode_name", "mode", mode)).decode()


def graph_error_msg(code: int) -> str:
    return _unit().graph_error_msg(_whole("graph_error_msg", "code", code)).decode()


__all__ = [name for name in dir() if name[0].isalpha()]
