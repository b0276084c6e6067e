"""Drawing items as they are, with nothing solved or graded."""

from pathlib import Path

from dominosa.core.files import write_together
from dominosa.kinds import Entry
from dominosa.publish.drawings import item_files


def write_items(items, path, sheet, inputs=()):
    files = dict(item_files(list(items), Path(path), sheet))
    write_together(files, inputs)
    return list(files)


def figure_item(subject):
    return Entry(subject).item()
