outcome <- function(code) tryCatch(print(code), condition = function(problem) cat(conditionMessage(problem), "\n"))
m <- matrix(c(2, 1, 1, 3), 2, dimnames = list(r = c("a", "b"), c = c("x", "y")))

outcome(matrix(1:6, 2, 2))
outcome(rbind(diag(2), diag(3)))
cbind(a = c(x = 1, y = 2), NULL, factor(c("q", "p")))
apply(m, 1, identity)
apply(m, 2, quantile, c(0.25, 0.75))
apply(UCBAdmissions, c("Admit", "Gender"), sum)
apply(cbind(a = c(1, 1), b = 1:2), 2, table)
outcome(sweep(m, 1, 1:3))
scale(m)
kronecker(m, diag(2), make.dimnames = TRUE)
outer(m, c(z = 1))
outcome(outer(1:2, 1:2, function(a, b) 1))

# A vector is a row or a column, whichever fits
1:2 %*% m
1:2 %*% t(1:2)
tcrossprod(1:2, 1:3)
outcome(1:2 %*% 1:3)

solve(m)
solve(m, 1:2)
outcome(solve(matrix(1:9, 3)))
outcome(chol(matrix(c(1, 2, 2, 1), 2)))
determinant(-m[2:1, ])
backsolve(m, 1:2, transpose = TRUE)
sapply(c("O", "I", "F", "M", "2"), norm, x = matrix(c(1, -2, 3, 4), 2))

aliased <- qr(cbind(a = 1, b = 2, c = 1:3))
aliased[c("rank", "pivot")]
qr.coef(aliased, c(2, 4, 7))
qr.resid(aliased, c(2, 4, 7))
qr.Q(qr(m))
qr.R(qr(m))
qr.X(qr(m))

# Vectors have R's signs
eigen(m)
eigen(cov(cars))
eigen(matrix(1:4, 2))
eigen(cor(iris[1:4]))
svd(scale(USArrests), nu = 0)
svd(matrix(c(2, 7, 1, 8, 3, 4), 2))
svd(matrix(1:6, 3), nu = 3)$u
