def deep(n) = n == 0 ? 0 : deep(n - 1) + 1
blocks = []
case STDIN.gets.chomp
when "echo" then print STDIN.read
when "arguments" then ARGV.each { |word| puts "[#{word}]" }
when "hog" then loop { blocks << "x" * 2**20 }
when "hold" then 150.times { blocks << "x" * 2**20 }
when "garbage" then 1000.times { |i| blocks[i % 40] = "x" * 2**20 }
when "deep" then puts deep(1000000)
when "threads" then Thread.new { deep(10) }.join
else raise "failed"
end
puts "done"
