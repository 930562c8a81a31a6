# gave qnorm a percentage
qnorm(97.5)
