# pasted a negative number from a PDF, where the sign is U+2212
pnorm(−1.96)
