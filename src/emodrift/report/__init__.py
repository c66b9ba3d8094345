"""The report: one page, with its figures, tables and workbook."""
