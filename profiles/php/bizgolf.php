<?php
// Evaluates the bizgolf hole in hole.php under the seed in the first argument. Prints a line of JSON with its rules,
// and then one for each case, with every string of a constant as base64. Runs on PHP 7.2 and later.

namespace Bunker;

function refuse(string $problem): void
{
    fwrite(STDERR, "$problem\n");
    exit(1);
}

function randomWord(): string
{
    $word = '';
    for ($left = mt_rand(1, 20); $left > 0; $left--) {
        $word .= chr(mt_rand(ord('a'), ord('z')));
    }
    return $word;
}

function randomSentence(): string
{
    $words = [];
    for ($left = mt_rand(5, 20); $left > 0; $left--) {
        $words[] = randomWord() . (mt_rand(1, 6) === 1 ? ',' : '');
    }
    return implode(' ', $words) . '.!?'[mt_rand(0, 2)];
}

/** @return array<string, mixed> */
function loadHole(): array
{
    $hole = require __DIR__ . '/hole.php';
    if (is_callable($hole)) {
        $hole = $hole([
            'randomWord' => \Closure::fromCallable('Bunker\randomWord'),
            'randomSentence' => \Closure::fromCallable('Bunker\randomSentence'),
        ]);
    }
    if (!is_array($hole)) {
        refuse('a hole file must return an array, or a closure that returns one');
    }
    if (!isset($hole['sample'])) {
        refuse("the hole has no 'sample'");
    }
    return $hole;
}

/**
 * The output is compared outside PHP, where only these trims exist.
 *
 * @param mixed $trim
 */
function trimName($trim): string
{
    if ($trim === null) {
        return 'none';
    }
    is_callable($trim, true, $name);
    if ($trim instanceof \Closure) {
        $function = new \ReflectionFunction($trim);
        $name = $function->isInternal() ? $function->getName() : "the closure on line {$function->getStartLine()}";
    }
    $known = ['trim' => 'trim', 'ltrim' => 'ltrim', 'rtrim' => 'rtrim', 'chop' => 'rtrim'];
    return $known[strtolower(ltrim($name, '\\'))]
        ?? refuse("'trim' is " . ($name ?: var_export($trim, true)) . '; bunker takes trim, ltrim, rtrim or null');
}

/**
 * @param mixed $value
 * @return mixed
 */
function encoded($value, string $name)
{
    if (is_string($value)) {
        return base64_encode($value);
    }
    if (is_int($value) || is_bool($value) || (is_float($value) && is_finite($value))) {
        return $value;
    }
    if (!is_array($value) || $value !== array_values($value)) {
        $what = is_array($value) ? 'an array with keys' : (is_object($value) ? 'an object' : var_export($value, true));
        refuse("a value of $name is $what; a constant holds numbers, booleans, strings and lists");
    }
    foreach ($value as $index => $item) {
        $items[$index] = encoded($item, $name);
    }
    return $items ?? [];
}

/**
 * The values of each constant, by its name.
 *
 * @param array<string, mixed> $hole
 * @return array<string, list<mixed>>
 */
function constantValues(array $hole): array
{
    $sources = $hole['constants'] ?? [];
    if (!is_array($sources)) {
        refuse("'constants' must be an array of names and their values");
    }
    if (isset($hole['constantName']) || !empty($hole['constantValues'])) {
        if (!is_string($hole['constantName'] ?? null)) {
            refuse("'constantValues' needs a string as 'constantName'");
        }
        $sources[$hole['constantName']] = $hole['constantValues'] ?? [];
    }
    $all = [];
    foreach ($sources as $name => $source) {
        $values = is_callable($source) ? $source() : $source;
        $values = $values instanceof \Traversable ? iterator_to_array($values, false) : $values;
        if (!is_array($values) || $values === []) {
            refuse("the constant $name needs an array of values, or a callable that returns one");
        }
        $all[$name] = array_values($values);
    }
    return $all;
}

/**
 * @param mixed $sample
 * @param list<mixed> $values
 */
function expected($sample, array $values): string
{
    // In a hole with no constant, the value is null. A function of PHP's own would refuse one that it does not take.
    $arguments = $values === [] && $sample instanceof \Closure ? [null] : $values;
    $output = is_callable($sample) ? $sample(...$arguments) : $sample;
    if (!is_scalar($output) && !(is_object($output) && method_exists($output, '__toString'))) {
        refuse("'sample' must give a string, not " . gettype($output));
    }
    return (string) $output;
}

/**
 * @param array<string, mixed> $hole
 * @return list<string>
 */
function warnings(array $hole): array
{
    $warnings = [];
    $known = ['constantName', 'constantValues', 'constants', 'trim', 'sample', 'disableFunctionality'];
    foreach (array_diff(array_keys($hole), $known) as $key) {
        $warnings[] = "the hole file's key '$key' means nothing, and is ignored";
    }
    $unseeded = '/(?<![\w$>:])(srand|mt_srand|random_int|random_bytes|lcg_value|uniqid)\s*\(/i';
    if (preg_match($unseeded, php_strip_whitespace(__DIR__ . '/hole.php'), $call)) {
        $warnings[] = "the hole file calls $call[1], so its values may not follow the seed";
    }
    return $warnings;
}

/** @param array<string, mixed> $object */
function jsonLine(array $object): string
{
    ini_set('serialize_precision', '-1');
    $json = json_encode($object, JSON_PRESERVE_ZERO_FRACTION | JSON_INVALID_UTF8_SUBSTITUTE);
    return $json === false ? refuse('a value cannot be passed on: ' . json_last_error_msg()) : "$json\n";
}

function main(string $seed): void
{
    mt_srand(crc32($seed));  // PHP keeps 32 bits of a seed. rand, shuffle and array_rand follow this one too.
    ob_start(function (): string {  // whatever the hole file prints is no part of the hole
        return '';
    });
    $hole = loadHole();
    $lines = jsonLine([
        'trim' => trimName($hole['trim'] ?? null),
        'disable' => array_map('strval', array_values((array) ($hole['disableFunctionality'] ?? []))),
        'warnings' => warnings($hole),
    ]);
    $all = constantValues($hole);
    $count = $all === [] ? 1 : max(array_map('count', $all));
    for ($index = 0; $index < $count; $index++) {
        $values = [];
        $constants = new \stdClass();
        foreach ($all as $name => $choices) {
            $values[] = $choices[$index % count($choices)];
            $constants->$name = encoded(end($values), $name);
        }
        $expected = base64_encode(expected($hole['sample'], $values));
        $lines .= jsonLine(['constants_base64' => $constants, 'expected_base64' => $expected]);
    }
    // All at once, so that a hole file that exits half way leaves no shorter hole.
    fwrite(STDOUT, $lines);
}

main($argv[1]);
