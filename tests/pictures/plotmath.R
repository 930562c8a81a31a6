plot.new()
text(0.5, 0.5, expression(frac(1, sigma * sqrt(2 * pi)) ~ e^{-z^2 / 2} + sum(bar(x)[i], i == 1, n)))
