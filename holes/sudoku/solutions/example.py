def f(s):
 i=s.find('0')
 if i<0:print(s)
 else:
  for d in{*'123456789'}-{s[j]for j in range(89)if j%10==i%10or j//10==i//10or(j//30,j%10//3)==(i//30,i%10//3)}:f(s[:i]+d+s[i+1:])
f(open(0).read())
