module solution(input clk, reset, data, output found);
    reg [3:0] last;
    always @(posedge clk) last <= reset ? 4'b0000 : {last[2:0], data};
    assign found = last == 4'b1011;
endmodule
