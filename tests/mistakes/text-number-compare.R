# compared numbers stored as text
age <- c("9", "25", "100")
sum(age > 18)
