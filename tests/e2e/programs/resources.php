<?php
function depth($n) { return $n == 0 ? 0 : depth($n - 1) + 1; }

$mode = (int) fgets(STDIN);
$held = [];
while ($mode == 3 || ($mode == 2 && count($held) < 200)) $held[] = str_repeat("x", 1000000);
echo $mode == 1 ? depth(1000000) : count($held), "\n";
