# used the spreadsheet's function name
stdev(trees$Height)
