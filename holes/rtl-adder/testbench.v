module testbench;
    reg [7:0] a, b;
    reg carry_in;
    wire [7:0] sum;
    wire carry_out;
    integer bit_number, round, seed = 1;

    solution dut(.a(a), .b(b), .carry_in(carry_in), .sum(sum), .carry_out(carry_out));

    task add(input [7:0] left, right, input carry);
        begin
            {a, b, carry_in} = {left, right, carry};
            #10 $display("%d + %d + %b = %d", a, b, carry_in, {carry_out, sum});
        end
    endtask

    initial begin
        add(0, 0, 0);
        add(255, 0, 1);
        add(255, 255, 1);
        for (bit_number = 0; bit_number < 8; bit_number = bit_number + 1) add(1 << bit_number, 1 << bit_number, 0);
        for (round = 0; round < 40; round = round + 1) add($random(seed), $random(seed), round[0]);
        $finish;
    end
endmodule
