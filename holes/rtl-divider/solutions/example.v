module solution(input clk, reset, output tick);
    reg [2:0] count;
    always @(posedge clk) count <= reset || tick ? 3'd0 : count + 3'd1;
    assign tick = count == 3'd5;
endmodule
