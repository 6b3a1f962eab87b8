"""No module imports itself by way of others. Imports inside functions count too."""

from graphlib import CycleError, TopologicalSorter

import pytest

# Its library needs a part of Windows that Wine 8 lacks.
grimp = pytest.importorskip("grimp", exc_type=ImportError)


def circle_in(package):
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_there_is_no_import_circle():
    circle = circle_in("retrolife")
    assert not circle, " imports ".join(circle)


@pytest.mark.parametrize("first", ["one", "__init__"])
def test_a_circle_through_a_function_is_found(tmp_path, monkeypatch, first):
    module = "sample" if first == "__init__" else f"sample.{first}"
    (tmp_path / "sample").mkdir()
    (tmp_path / "sample/__init__.py").touch()
    (tmp_path / f"sample/{first}.py").write_text("def later():\n    import sample.other\n")
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "sample/other.py").touch()
    assert circle_in("sample") == []
    (tmp_path / "sample/other.py").write_text(f"from {module} import later\n", "utf-8")
    assert set(circle_in("sample")) == {module, "sample.other"}
