use strict;
sub deep { my $n = shift; $n ? deep($n - 1) + 1 : 0 }
chomp(my $act = <STDIN>);
my ($size, @blocks) = 2**20;
print <STDIN> if $act eq "echo";
print map "[$_]\n", @ARGV if $act eq "arguments";
die if $act eq "fail";
push @blocks, "x" x $size while $act eq "hog";
if ($act eq "hold") { push @blocks, "x" x $size for 1 .. 150 }
if ($act eq "garbage") { $blocks[$_ % 40] = ["x" x $size] for 1 .. 1000 }
print deep(100000), "\n" if $act eq "deep";
print "done\n";
