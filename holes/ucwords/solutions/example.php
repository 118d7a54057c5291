<?foreach(explode(" ",STR)as$w)echo strtoupper($w[0]),substr($w,1)," ";
