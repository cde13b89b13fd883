"""An event's whole table of results, for the page, the spreadsheet and the terminal."""
