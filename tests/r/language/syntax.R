0x10L; 1e3L; 0x1p-2; .5e1; 100000L; 1 -> a; a; 2 ->> b; b; -2^2; -1:2; !TRUE == FALSE; 2^-1; 2**3
r"(a\b)"; R'--[x]']--'; "\x41\101"; "\u00e9\U{1F600}"; '\''; `odd name` <- 1; `odd name`
1:3 |> rev() |> paste(collapse = ""); mtcars |> _$mpg[1]; 2 |> round(1.234, digits = _)
(\(x) x + 1)(1); base::c(1, 2); quote(x[, 1, ]); quote(f(, a = )); "c"(1)
f <- function(x)
  if (x)
    "yes" else "no"
f(FALSE)
{
  if (FALSE) 1
  else 2
}
c(1,
  2 +
    3)
quote(a <- b <- c); quote(-a^b); quote((a + b) * c); quote(!a %in% b); quote(a ~ b | c); quote(`a b`$c[[1]])
quote(function(x, y = 2) { x }); quote(if (a) b else if (c) d else e); quote(for (i in x) next)
call("-", quote(a), quote(b - c)); call("^", quote(a^b), 2); call("$", quote(a + b), quote(c))
