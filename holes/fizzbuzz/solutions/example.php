<?for($i=0;$i++<NUM;)echo($i%3?"":"Fizz").($i%5?"":"Buzz")?:$i,"\n";
