set.seed(22)
x <- cbind(1, cars$speed)
rows <- matrix(sample(50, 50 * 20000, TRUE), 50)
# timed
slopes <- apply(rows, 2, function(i) solve(t(x[i, ]) %*% x[i, ], crossprod(x[i, ], cars$dist[i]))[2])
sd(slopes)
