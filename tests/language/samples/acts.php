<?php
function deep($n) { return $n ? deep($n - 1) + 1 : 0; }
$act = trim(fgets(STDIN));
if ($act == "echo") echo stream_get_contents(STDIN);
if ($act == "arguments") foreach (array_slice($argv, 1) as $word) echo "[$word]\n";
if ($act == "fail") throw new Exception();
if ($act == "hog") for (;;) $blocks[] = str_repeat("x", 1000000);
if ($act == "hold") for ($i = 0; $i < 150; $i++) $blocks[] = str_repeat("x", 1000000);
if ($act == "garbage") for ($i = 0; $i < 1000; $i++) $blocks[$i % 40] = str_repeat("x", 1000000);
if ($act == "deep") echo deep(1000000), "\n";
echo "done\n";
