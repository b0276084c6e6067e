#!/bin/sh
# Makes the sample PDFs, and the manual's pictures of them. `make samples` runs it.
set -eu
docs=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The first page of the PDF $1 as the picture $2, at $3 pixels a point.
picture() {
    python -c 'import sys, pypdfium2
page = pypdfium2.PdfDocument(sys.argv[1])[0]
page.render(float(sys.argv[3])).to_pil().quantize(64).save(sys.argv[2], optimize=True)' \
        "$1" "$docs/images/$2" "$3"
}

dominosa generate --seed 1 --count 4 --level easy,medium --name-date --title "Friday puzzles" \
    -o worksheet.pdf
dominosa generate --seed 1 --count 4 --level easy --order 3 --pips --givens 2 --example \
    -o children.pdf
dominosa generate --seed 1 --shape tree --pin r7c5=2,r7c6=5,r7c7=1,r7c8=2 -o tree.jsonl
for shape in star bell snowman; do
    dominosa generate --seed 1 --shape $shape -o $shape.jsonl
done
dominosa print tree.jsonl star.jsonl bell.jsonl snowman.jsonl --title "Merry Christmas" \
    --per-page 4 -o christmas.pdf
dominosa squares generate --seed 1 --count 4 --level easy -o squares.pdf
dominosa kit -o kit.pdf
dominosa book "$docs/../puzzles/book.toml" --seed 2026 -o book.pdf --cover
cp worksheet.pdf children.pdf christmas.pdf squares.pdf kit.pdf book.pdf "$docs/samples"

dominosa generate --seed 1 --count 2 --width-mm 80 --height-mm 120 --answers previous \
    --first-number 101 --start-date 2025-01-06 -o slot.pdf
picture worksheet.pdf page.png 1
picture children.pdf children.png 1
picture book.cover.pdf cover.png 1.2
picture slot-102-2025-01-07.pdf slot.png 2
dominosa bench --solver all --task unique --cactus "$docs/images/solvers.png"
