set.seed(23)
state <- sample(state.name, 1e6, TRUE)
answer <- sample(c("yes", "no", "undecided"), 1e6, TRUE)
income <- rexp(1e6)
# timed
table(state, answer)[1:2, ]
tapply(income, state, mean)[1:3]
lengths(split(income, answer))
nlevels(factor(state))
sum(state %in% state.name[1:10])
head(order(state, income), 3)
