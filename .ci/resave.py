"""Saves a puzzle as a workbook and its picture as HEIC, which we read but do not write."""

import sys
from pathlib import Path

import openpyxl
import pillow_heif
from PIL import Image

import dominosa

puzzle, picture = map(Path, sys.argv[1:])
workbook = openpyxl.Workbook()
for row in dominosa.read(puzzle).grid:
    workbook.active.append(row)
workbook.save(puzzle.with_suffix(".xlsx"))
pillow_heif.from_pillow(Image.open(picture).convert("RGB")).save(picture.with_suffix(".heic"))
