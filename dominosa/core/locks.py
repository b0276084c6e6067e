"""A lock that packages share."""

import threading

PDF_LOCK = threading.RLock()
"""PDFium is not safe in threads, and ReportLab's documents share a font's read position."""
