"""Reading a class list, however a spreadsheet or a school's platform has saved it."""
