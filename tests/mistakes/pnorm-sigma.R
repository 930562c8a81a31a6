# used the textbook's symbols for arguments
pnorm(130, mu = 100, sigma = 15)
