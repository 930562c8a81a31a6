# typed a level with a percent sign
t.test(trees$Girth, conf.level = 90%)
