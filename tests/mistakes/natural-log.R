# used ln for the natural logarithm
y <- ln(trees$Volume)
