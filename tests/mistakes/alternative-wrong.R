# said lower for less
wilcox.test(women$weight, mu = 140, alternative = "lower")
