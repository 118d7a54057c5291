f=lambda r,c,n=1:r*c and[range(n,n+c),*zip(*f(c,r-1,n+c)[::-1])]or[]
for l in f(*map(int,input().split())):print(*l)
