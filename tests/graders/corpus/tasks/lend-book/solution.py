def lend(books, title, reader):
    book = {book.title: book for book in books}[title]
    if book.reader is not None:
        raise OnLoan(title)  # noqa: F821  # the set-up defines it
    book.reader = reader
    return book
