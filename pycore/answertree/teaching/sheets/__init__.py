"""Spreadsheets as people save them, in CSV or as workbooks."""
