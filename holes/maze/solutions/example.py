s=open(0).read();w=s.find('\n')+1;d={s.find('S'):0};q=[*d]
for p in q:
 for n in p-1,p+1,p-w,p+w:
  if s[n]>'#'and n not in d:d[n]=d[p]+1;q+=n,
print(d.get(s.find('E'),-1))
