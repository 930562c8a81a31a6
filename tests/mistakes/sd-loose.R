# gave sd two loose values
sd(12, 15)
