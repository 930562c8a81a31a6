for (e in expression(x^2, 3 * x^3 + 2 * x - 7, sin(x) * cos(x), exp(-x^2 / 2), log(x) / x, 1 / x, sqrt(x), a^x, x^n, (1 + x)^2, exp(2 * x), y,
  x * (1 - x), sqrt(1 - x^2), x * log(p) + (n - x) * log(1 - p), tan(x), pnorm(x), (x + 1) / (x - 1), cos(3 * x), x^-2, atan(x))) print(D(e, "x"))
D(D(expression(x^4), "x"), "x")
eval(D(quote(x^3), "x"), list(x = 2))
D(quote(abs(x)), "x")
D(quote((1 - x^2)^3), "x")
D(quote(sqrt(2 * x)), "x")
