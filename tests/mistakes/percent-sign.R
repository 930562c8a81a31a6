# wrote a level with a percent sign
t.test(women$height, conf.level = 90%)
