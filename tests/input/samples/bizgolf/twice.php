<?php
// Twice the number, at the café
return [
    'constantName' => 'NUM',
    'constantValues' => [1, 21],
    'trim' => 'rtrim',
    'sample' => function ($n) {
        return "twice $n
is " . 2 * $n;
    },
];
