using System;

namespace Gatewright.Interop
{
    /// <summary>The events that wait to be raised. They are decoded in place, as they are large to copy.</summary>
    sealed unsafe class EventQueue
    {
        LogicEvent[] events = new LogicEvent[16];
        int next, end;

        public bool IsEmpty => next == end;

        public void Add(RawEvent* first, int count, Decoder decoder, Instances instances)
        {
            if (end + count > events.Length) MakeRoom(count);
            string text = null;
            for (RawEvent* raw = first; raw < first + count; raw++)
            {
                // The library gives one copy of a text that the next event repeats.
                if (raw == first || raw->Text.Bytes != raw[-1].Text.Bytes) text = decoder.Text(raw->Text);
                Decode(raw, text, instances.Find(raw->Instance), decoder, ref events[end]);
                end++;
            }
        }

        /// <summary>Raises the next event. Its handlers may add more.</summary>
        public void RaiseNext(Action<LogicEvent> handlers)
        {
            int at = next++;
            if (next == end) next = end = 0;
            handlers?.Invoke(events[at]);
        }

        void MakeRoom(int count)
        {
            int waiting = end - next;
            var room = 2 * (waiting + count) > events.Length ? new LogicEvent[2 * (waiting + count)] : events;
            Array.Copy(events, next, room, 0, waiting);
            events = room;
            next = 0;
            end = waiting;
        }

        static void Decode(RawEvent* raw, string text, Instance instance, Decoder decoder, ref LogicEvent to)
        {
            to.Kind = raw->Kind;
            to.Instance = instance;
            to.Owner = new ObjectId(raw->Owner);
            to.Other = new ObjectId(raw->Other);
            to.Name = Name.FromBits(raw->Name);
            if (raw->Payload.Kind == ValueKind.Missing) to.Payload = default(Value);
            else to.Payload = decoder.Value(&raw->Payload);
            to.Text = text;
            to.Number = raw->Number;
            to.Amount = raw->Amount;
            to.Result = raw->Result != 0;
        }
    }
}
