"""Drawing items as they are, with nothing solved or graded."""

from pathlib import Path

from dominosa.core.files import save
from dominosa.kinds import Entry
from dominosa.render.documents import encoded, plan_documents
from dominosa.render.items import with_givens


def write_items(items, path, sheet, inputs=()):
    planned = plan_documents([with_givens(item, sheet.givens) for item in items], Path(path), sheet)
    files = {name: encoded(drawings, name, sheet, None) for name, drawings, _ in planned}
    save(files, inputs)
    return list(files)


def figure_item(subject):
    return Entry(subject).item()
