for s in open(0):
 for p in['()','[]','{}']*30:s=s.replace(p,'')
 print('no'if s.strip()else'yes')
