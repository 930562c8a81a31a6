set.seed(3)
n <- 3e5
d <- data.frame(id = sample(n), site = sample(state.name, n, TRUE), height = rnorm(n), group = gl(3, 1, n))
# timed
saveRDS(d, "survey.rds")
identical(readRDS("survey.rds"), d)
save(d, file = "survey.RData")
print(load("survey.RData"))
