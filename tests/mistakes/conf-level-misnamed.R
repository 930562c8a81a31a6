# used conf.level in confint, which calls it level
confint(lm(weight ~ height, data = women), conf.level = 0.99)
