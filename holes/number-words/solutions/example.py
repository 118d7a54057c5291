w='x one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split()
f=lambda n:f(n//1000)+['thousand']+f(n%1000)if n>999else[w[n//100],'hundred']+f(n%100)if n>99else['-'.join(['twen thir for fif six seven eigh nine'.split()[n//10-2]+'ty']+f(n%10))]if n>19else[w[n]][:n]
for l in open(0):print(*f(int(l))or['zero'])
