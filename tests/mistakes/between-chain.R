# wrote a range as in algebra
iq <- rnorm(100, 100, 15)
mean(85 <= iq <= 115)
