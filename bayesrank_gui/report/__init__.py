"""Exports that need no Qt: CSV, XLSX, clipboard text and the terminal table."""
