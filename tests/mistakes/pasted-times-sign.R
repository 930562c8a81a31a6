# pasted a multiplication sign from slides
margin <- 1.96 × 4.2 / sqrt(36)
