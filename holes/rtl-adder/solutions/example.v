module solution(input [7:0] a, b, input carry_in, output [7:0] sum, output carry_out);
    assign {carry_out, sum} = a + b + carry_in;
endmodule
