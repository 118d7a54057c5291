<?xml version="1.0" encoding="utf-8"?>
<problem>
  <names><name language="english" value="Café doubles"/></names>
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>2</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test sample="true" group="a" points="30"/>
        <test group="b" points="70"/>
      </tests>
      <groups>
        <group name="a" points-policy="each-test"/>
        <group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
      </groups>
    </testset>
  </judging>
  <files><resources><file path="files/check.py"/></resources></files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    <solutions><solution tag="main"><source path="solutions/right.py" type="python.3"/></solution></solutions>
  </assets>
</problem>
