"""Making workbooks to import, and seeing what the roster kept."""

import io

import openpyxl


def workbook(merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(content := io.BytesIO())
    return content.getvalue()


def kept(roster):
    return {entry.name: entry.keys for entry in roster.own()}
